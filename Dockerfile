FROM python:3.12-slim AS build
COPY . /source
RUN python -m venv /opt/opsgraph \
    && /opt/opsgraph/bin/pip install --no-cache-dir "/source[cluster]"

FROM python:3.12-slim
RUN useradd --uid 10001 --create-home opsgraph \
    && install -d -o opsgraph -g opsgraph -m 700 /data
COPY --from=build /opt/opsgraph /opt/opsgraph
ENV PATH=/opt/opsgraph/bin:$PATH OPSGRAPH_HOME=/data/workspace HF_HOME=/data/models
USER 10001
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=30s \
    CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
ENTRYPOINT ["opsgraph"]
CMD ["serve", "--host", "0.0.0.0", "--port", "8000"]
