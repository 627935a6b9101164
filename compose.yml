# Needs .env with the app's credentials, and config.yml. See docs/github.md.
services:
  app:
    build: .
    restart: unless-stopped
    env_file: .env
    environment:
      HOST: 0.0.0.0
      PORT: 3000
      REDIS_URL: redis://redis:6379
      PR_AGENT_DATA_DIR: /data
      PR_AGENT_CONFIG: /etc/pr-agent/config.yml
    ports:
      # For a proxy or a tunnel on this machine.
      - 127.0.0.1:3000:3000
    volumes:
      - data:/data
      - type: bind
        source: ./config.yml
        target: /etc/pr-agent/config.yml
        read_only: true
        bind: { create_host_path: false }
    cap_drop: [ALL]
    security_opt: [no-new-privileges:true]
    # Longer than queue.shutdown, so that running jobs finish or are handed back.
    stop_grace_period: 30s
    depends_on:
      redis: { condition: service_healthy }

  redis:
    image: redis:7-alpine
    restart: unless-stopped
    command: [redis-server, --appendonly, "yes", --maxmemory-policy, noeviction]
    volumes:
      - redis:/data
    healthcheck:
      test: [CMD-SHELL, redis-cli ping | grep -q PONG]
      interval: 5s
      retries: 12

volumes:
  data:
  redis:
