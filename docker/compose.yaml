name: skoscope

services:
  neo4j:
    image: neo4j:5.26-community
    environment:
      # This image reads other NEO4J_* variables as settings, so NEO4J_PASSWORD is not passed in.
      NEO4J_AUTH: neo4j/${NEO4J_PASSWORD:?choose a password of 8 or more characters, without a slash}
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_client_allow__telemetry: "false"
      NEO4J_dbms_security_allow__csv__import__from__file__urls: "false"
      NEO4J_server_memory_heap_max__size: 1g
    ports:
      - 127.0.0.1:7474:7474
      - 127.0.0.1:7687:7687
    volumes:
      - graph:/data
    healthcheck:
      test:
        - CMD-SHELL
        - NEO4J_PASSWORD="$${NEO4J_AUTH#neo4j/}" cypher-shell --username neo4j "RETURN 1"
      interval: 15s
      timeout: 30s
      start_period: 90s
      retries: 5
    restart: unless-stopped

  # Before the first start, make the token to sign in with:
  #   docker compose run --rm --no-deps skoscope skoscope token add YOUR-NAME --role editor
  skoscope:
    build:
      context: ..
      dockerfile: docker/Dockerfile
    init: true
    environment:
      NEO4J_URI: bolt://neo4j:7687
      NEO4J_USERNAME: neo4j
      NEO4J_PASSWORD: ${NEO4J_PASSWORD:?choose a password of 8 or more characters, without a slash}
    ports:
      - 127.0.0.1:8750:8750
    stop_grace_period: 45s
    volumes:
      - workspace:/workspace
      - numba-cache:/var/cache/numba
    depends_on:
      neo4j:
        condition: service_healthy
    cap_drop:
      - ALL
    security_opt:
      - no-new-privileges:true
    restart: unless-stopped

volumes:
  graph:
  numba-cache:
  workspace:
