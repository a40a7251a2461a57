# Every image comes from this recipe; `make containers` builds them all.
# With no arguments it gives the image that holds everything.
ARG BASE_IMAGE=docker.io/library/debian:12.11-slim
# One of the two stages of libraries below.
ARG LIBRARIES=training
# Naming an image of either stage, already built, saves going through the stages before it.
ARG PACKAGE=package
ARG INSTALLED=installed


FROM ${BASE_IMAGE} AS core
ARG BASE_IMAGE
# Not in /opt, which Nextflow mounts from the host if the pipeline and the data are both there.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends ca-certificates procps python3 python3-venv \
    && rm -rf /var/lib/apt/lists/* /var/cache/apt/archives/*.deb \
    && useradd --create-home --uid 1000 biodocker \
    && install -d -o biodocker /data \
    && python3 -m venv /usr/local/enhound
ENV PATH=/usr/local/enhound/bin:$PATH LANG=C.UTF-8
LABEL base_image="${BASE_IMAGE}"
COPY containers/versions.txt containers/add-libraries /usr/local/enhound/share/
RUN /usr/local/enhound/share/add-libraries click formulaic isal jinja2 matplotlib numba numpy pandas pillow pooch pybigtools pybigwig pysam scipy

FROM core AS training
RUN /usr/local/enhound/share/add-libraries scikit-learn


FROM training AS package
RUN /usr/local/enhound/share/add-libraries hatchling
COPY pyproject.toml LICENSE containers/precompile.py /source/
COPY src /source/src
# An empty README, so that editing the real one rebuilds nothing.
RUN touch /source/README.md \
    && pip install --quiet --no-cache-dir --no-deps --no-build-isolation --no-compile \
        --no-warn-script-location --root /package /source \
    && python -m compileall -q -j 0 --invalidation-mode unchecked-hash -s /package -p / /package \
    && PYTHONPATH=$(echo /package/usr/local/enhound/lib/*/site-packages) python /source/precompile.py


FROM ${PACKAGE} AS compiled

FROM ${LIBRARIES} AS installed
COPY --from=compiled /package/usr/local/enhound /usr/local/enhound
ENV ENHOUND_PORTABLE_KERNELS=1
WORKDIR /data
# No USER: on Kubernetes and Google Batch, only root can write to the work folder. Any id works.
CMD ["enhound", "--help"]


FROM ${INSTALLED}
ARG SOFTWARE=enhound SCRIPT=*.py VERSION HOMEPAGE
COPY --chmod=755 bin/${SCRIPT} /usr/local/enhound/bin/
LABEL software="${SOFTWARE}" \
      software.version="${VERSION}" \
      version="1" \
      about.summary="Find active enhancers in WGBS, ChIP-seq and open-chromatin data" \
      about.home="${HOMEPAGE}" \
      about.license="MIT" \
      about.tags="Epigenomics, Gene regulation" \
      maintainer="The enhound authors"
