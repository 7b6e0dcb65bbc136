# Neo4j alone:      docker compose up -d
# The whole stack:  docker compose --profile cluster up -d   (see docs/operations.md)
#
# No password has a default. Compose checks `:?` even for services that it does not start, so
# PostgreSQL and Redis refuse an empty password themselves.
name: opsgraph

x-opsgraph: &opsgraph
  profiles: [cluster]
  build: .
  init: true
  restart: unless-stopped
  stop_grace_period: 30s
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  environment:
    OPSGRAPH_DATABASE_URL: postgresql://opsgraph@postgres/opsgraph
    PGPASSWORD: ${POSTGRES_PASSWORD:-}
    OPSGRAPH_BROKER_URL: redis://:${REDIS_PASSWORD:-}@redis:6379/0
    NEO4J_URI: bolt://neo4j:7687
    NEO4J_PASSWORD: ${NEO4J_PASSWORD:-}
    ANTHROPIC_API_KEY: ${ANTHROPIC_API_KEY:-}
    ANTHROPIC_BASE_URL: ${ANTHROPIC_BASE_URL:-}
    OPSGRAPH_CALLS_PER_MINUTE: ${OPSGRAPH_CALLS_PER_MINUTE:-}
    OPSGRAPH_DAILY_BUDGET_USD: ${OPSGRAPH_DAILY_BUDGET_USD:-}
  volumes:
    - models:/data  # only a cache of the embedding model; each machine may have its own
  depends_on:
    neo4j: {condition: service_healthy}
    postgres: {condition: service_healthy}
    redis: {condition: service_healthy}

services:
  neo4j:
    image: neo4j:5.26
    restart: unless-stopped
    environment:
      NEO4J_AUTH: neo4j/${NEO4J_PASSWORD:?Set NEO4J_PASSWORD to 8 or more characters}
      NEO4J_dbms_usage__report_enabled: "false"
    ports: ["127.0.0.1:7474:7474", "127.0.0.1:7687:7687"]
    volumes: ["neo4j:/data"]
    healthcheck:
      test: [CMD-SHELL, 'cypher-shell -u neo4j -p "$${NEO4J_AUTH#neo4j/}" "RETURN 1"']
      interval: 30s
      timeout: 20s
      start_period: 120s

  postgres:
    profiles: [cluster]
    image: postgres:17
    restart: unless-stopped
    # Within a minute, a machine that has vanished loses its locks.
    command: >-
      postgres -c max_connections=200
      -c tcp_keepalives_idle=30 -c tcp_keepalives_interval=10 -c tcp_keepalives_count=3
    environment:
      POSTGRES_USER: opsgraph
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, opsgraph]
      interval: 10s
      start_period: 30s

  redis:  # holds no state: it only wakes the workers
    profiles: [cluster]
    image: redis:7
    restart: unless-stopped
    user: redis
    command:
      - sh
      - -c
      - exec redis-server --save "" --requirepass "$${REDISCLI_AUTH:?Set REDIS_PASSWORD}"
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:-}
    healthcheck:
      test: [CMD-SHELL, redis-cli ping | grep -q PONG]
      interval: 10s

  serve:
    <<: *opsgraph
    ports: ["127.0.0.1:8000:8000"]

  worker:
    <<: *opsgraph
    command: [worker]
    deploy: {replicas: 2}
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - from opsgraph import settings, worker; worker.Bell(settings.load_settings()).check()
      interval: 60s

volumes:
  neo4j:
  postgres:
  models:
