FROM node:24-bookworm-slim AS build
WORKDIR /app
COPY package.json package-lock.json .npmrc ./
RUN npm ci --ignore-scripts
COPY . .
RUN npm run build && npm prune --omit=dev --ignore-scripts

FROM node:24-bookworm-slim
RUN apt-get update \
  && apt-get install --yes --no-install-recommends ca-certificates git tini \
  && rm -rf /var/lib/apt/lists/*
COPY --from=build /app /app
RUN ln -s /app/bin/pr-agent.js /usr/local/bin/pr-agent && install -d -o node -g node -m 700 /data
# Mount config.yml here.
WORKDIR /etc/pr-agent
ENV NODE_ENV=production HOST=0.0.0.0 PORT=3000 PR_AGENT_DATA_DIR=/data
# The image's `node` user, by number, so that Kubernetes can tell that it is not root.
USER 1000:1000
VOLUME /data
EXPOSE 3000
HEALTHCHECK --interval=30s --timeout=5s --start-period=20s \
  CMD ["node", "-e", "fetch('http://127.0.0.1:' + process.env.PORT + '/healthz').then((reply) => process.exit(reply.ok ? 0 : 1))"]
# tini reaps the helper processes of a git that was stopped.
ENTRYPOINT ["tini", "--", "pr-agent"]
CMD ["serve"]
