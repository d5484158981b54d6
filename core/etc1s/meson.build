core_sources += files('encode.c', 'endpoints.c', 'patch.c', 'selectors.c', 'sweep.c')
