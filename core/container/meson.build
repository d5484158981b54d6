core_deps += dependency('libzstd')
core_sources += files(
  'assemble.c',
  'astc.c',
  'blocks.c',
  'codes.c',
  'container.c',
  'dds.c',
  'dds_read.c',
  'descriptor.c',
  'keys.c',
  'ktx.c',
  'ktx2.c',
  'layout.c',
  'pkm.c',
  'reader.c',
  'supercompression.c',
  'writer.c',
)
