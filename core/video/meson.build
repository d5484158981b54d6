core_sources += files('bench.c', 'direct.c', 'frame.c', 'layout.c', 'reader.c', 'stream.c')
