core_sources += files('astc.c', 'effort.c', 'hdr.c', 'header.c', 'search_tables.c', 'shim.cpp', 'tables.c', 'uastc.c')
