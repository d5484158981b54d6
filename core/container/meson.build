core_deps += dependency('libzstd')
core_sources += files(
  'astc_file.c',
  'blocks.c',
  'codes.c',
  'container.c',
  'dds.c',
  'dds_read.c',
  'descriptor.c',
  'key_values.c',
  'ktx.c',
  'ktx2.c',
  'peek.c',
  'pkm.c',
  'reader.c',
  'supercompression.c',
  'texel_layout.c',
  'writer.c',
)
