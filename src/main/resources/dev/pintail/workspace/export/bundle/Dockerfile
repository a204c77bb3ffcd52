# A bundle that was made on another kind of machine gets its native libraries here.
FROM maven:3-eclipse-temurin-17 AS bundle
COPY . /bundle
RUN sh /bundle/lib/native-libraries check || sh /bundle/lib/native-libraries fetch

FROM eclipse-temurin:17-jre
RUN useradd --create-home --uid 10001 pintail
COPY --from=bundle --chown=pintail:pintail /bundle /bundle
USER 10001
WORKDIR /bundle
# The archive only shortens the start, so the image does without it if it cannot be made.
RUN sh lib/pintail --archive-classes || true
ENV PINTAIL_CLASS_CACHE=""
ENTRYPOINT ["sh", "/bundle/run.sh"]
