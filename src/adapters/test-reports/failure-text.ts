const MOST_CHARACTERS = 2000;

/** Adds to a failure's text, up to the length from which a message is made. */
export const withMoreText = (text: string | undefined = '', more: string): string =>
  text.length > MOST_CHARACTERS ? text : (text + more.slice(0, MOST_CHARACTERS)).trimStart();
