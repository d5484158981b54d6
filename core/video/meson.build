core_sources += files('bench.c', 'frame.c', 'layout.c', 'reader.c', 'stream.c')
