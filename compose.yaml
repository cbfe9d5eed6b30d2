# Etude on PostgreSQL and Valkey, with workers. See docs/operators/deploy.md.
x-etude: &etude
  build: .
  init: true
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  environment:
    ETUDE_DATABASE_URL: postgresql://etude:${POSTGRES_PASSWORD:?Choose a password of letters and digits}@postgres/etude
    ETUDE_BROKER_URL: valkey://valkey
    ETUDE_ALLOWED_HOSTS: ${ETUDE_ALLOWED_HOSTS:-}
    ETUDE_PUBLIC_URL: ${ETUDE_PUBLIC_URL:-}
    ETUDE_METRICS_TOKEN: ${ETUDE_METRICS_TOKEN:-}
    ETUDE_PASSWORDS: ${ETUDE_PASSWORDS:-}
    ETUDE_OIDC_ISSUER: ${ETUDE_OIDC_ISSUER:-}
    ETUDE_OIDC_CLIENT_ID: ${ETUDE_OIDC_CLIENT_ID:-}
    ETUDE_OIDC_CLIENT_SECRET: ${ETUDE_OIDC_CLIENT_SECRET:-}
    ETUDE_OIDC_NAME: ${ETUDE_OIDC_NAME:-}
    ETUDE_OIDC_TRUST_EMAIL: ${ETUDE_OIDC_TRUST_EMAIL:-}
    # The port is published only on loopback, so forwarded headers come from your own proxy.
    FORWARDED_ALLOW_IPS: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
  depends_on:
    postgres: { condition: service_healthy }
    valkey: { condition: service_started }

services:
  web:
    <<: *etude
    ports: ["127.0.0.1:8000:8000"]
    volumes: ["data:/data"]

  worker:
    <<: *etude
    command: [worker]
    healthcheck: { disable: true }
    deploy: { replicas: 2 }

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: etude
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, etude]
      interval: 3s
      retries: 20
    volumes: ["postgres:/var/lib/postgresql/data"]

  valkey:
    image: valkey/valkey:8
    restart: unless-stopped

volumes:
  data:
  postgres:
