core_sources += files('bench.c', 'direct.c', 'frame.c', 'layout.c', 'source.c', 'stream.c')
