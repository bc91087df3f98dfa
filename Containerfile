# An image of the archive and nothing else. Run scripts/bundle first; docs/install.md has the commands.
FROM scratch AS unpacked
ADD letterstrings-*-linux-*.tar.xz /

FROM scratch
COPY --from=unpacked /letterstrings-* /opt/letterstrings
ENV PATH=/opt/letterstrings/bin
WORKDIR /work
ENTRYPOINT ["/opt/letterstrings/bin/letterstrings"]
