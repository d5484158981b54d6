core_sources += files('block.c', 'huffman.c', 'read.c', 'tour.c', 'write.c')
