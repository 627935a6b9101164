import { buildSchema } from 'graphql';

/** As much of Linear's API as the app asks for. A query for anything else is refused. */
export const schema = buildSchema(`
  type Query {
    issue(id: String!): Issue!
    viewer: Named!
    teams(filter: TeamFilter): Teams!
  }
  input TeamFilter { key: Equals }
  input Equals { eq: String }

  type Issue {
    identifier: String!
    previousIdentifiers: [String!]!
    title: String!
    description: String
    url: String!
    createdAt: String!
    trashed: Boolean
    state: State!
    team: Team!
    parent: Issue
    labels(first: Int): Labels!
    children(first: Int, after: String, includeArchived: Boolean): Issues!
    history(first: Int, after: String): Changes!
  }
  type Named { name: String! }
  type State { name: String!, type: String! }
  type Team { key: String!, visibility: String! }
  type Change { createdAt: String!, fromState: State, toState: State }

  type Page { hasNextPage: Boolean!, endCursor: String }
  type Issues { nodes: [Issue!]!, pageInfo: Page! }
  type Changes { nodes: [Change!]!, pageInfo: Page! }
  type Labels { nodes: [Named!]! }
  type Teams { nodes: [Team!]! }
`);
