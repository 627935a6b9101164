const PAGE_INFO = 'pageInfo { hasNextPage endCursor }';
const SUMMARY = 'identifier title state { name type }';
const TEXT = `${SUMMARY} description url createdAt trashed previousIdentifiers team { key visibility }`;
const HISTORY = `history(first: 100, after: $after) { nodes { createdAt fromState { type } toState { type } } ${PAGE_INFO} }`;

export const ISSUE_QUERY = `query ($id: String!, $after: String) {
  issue(id: $id) {
    ${TEXT}
    labels(first: 50) { nodes { name } }
    parent { ${TEXT} }
    children(first: 50) { nodes { ${SUMMARY} } }
    ${HISTORY}
  }
}`;

export const ISSUE_HISTORY_QUERY = `query ($id: String!, $after: String) { issue(id: $id) { ${HISTORY} } }`;

export const CHILDREN_QUERY = `query ($id: String!, $after: String) {
  issue(id: $id) { children(first: 100, after: $after, includeArchived: true) { nodes { identifier trashed } ${PAGE_INFO} } }
}`;

export const VIEWER_QUERY = 'query { viewer { name } }';

export const TEAM_QUERY = 'query ($key: String!) { teams(filter: { key: { eq: $key } }) { nodes { visibility } } }';
