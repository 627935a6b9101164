export interface OwnComment {
  id: string;
  /** The marker that it was last written with. */
  marker: string;
}

/**
 * Our comments on one pull request or ticket. The marker is short, opaque ASCII that readers do not see.
 * A write is sent once: after a failure nobody knows whether it happened, and only a new listing tells.
 */
export interface CommentThread<Body> {
  /** Those with our marker and our author, oldest first, from every page. Rejects if any page fails. */
  listOurs(): Promise<OwnComment[]>;
  create(body: Body, marker: string): Promise<string>;
  update(id: string, body: Body, marker: string): Promise<void>;
  /** Succeeds if the comment is already gone. */
  remove(id: string): Promise<void>;
}
