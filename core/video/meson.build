core_sources += files('frame.c', 'frame_reader.c', 'layout.c', 'stream.c', 'stream_bench.c')
