# yaml-language-server: $schema=schemas/config.schema.json
# Copy to config.yml. Every key is optional, and docs/settings.md lists them all. Times are in seconds.

jira:
  # The Jira projects that each repository may read. A repository that is not here reads none.
  projects:
    "acme/*": [SHOP]
  # Projects whose text may appear on public repositories.
  quote_in_public: []
  # Where Jira cannot send webhooks, ask it for changed tickets this often. 0 is never.
  poll_interval: 0

# The optional model judge. It sends the relevant code to this provider.
# model:
#   provider: openai
#   name: YOUR-MODEL
#   base_url: http://localhost:11434/v1
