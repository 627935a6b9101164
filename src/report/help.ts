export const HELP = `Put a command at the start of a line. N is a criterion's number, a list such as \`1,3\`, or \`all\`.

| Command | Effect |
|---|---|
| \`/explain N\` | Says what was looked at, and why the verdict fell as it did. |
| \`/reject N why\` | Turns a false ✅ into a gap. |
| \`/confirm N\` | Vouches that it is delivered. This lapses when the cited lines change. |
| \`/waive N why\` | Sets it aside. |
| \`/reset N\` | Undoes any of those three. |
| \`/reverify\` | Checks again, and rewrites the report. |
| \`/accept\` | In enforce mode, agrees to changed tickets or criteria. |
| \`/pass why\` | In enforce mode, lets this one commit through. |

The author may use \`/explain\` and \`/help\`. The rest need write permission.`;
