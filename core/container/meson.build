core_deps += dependency('libzstd')
core_sources += files(
  'astc.c',
  'blocks.c',
  'codes.c',
  'container.c',
  'dds.c',
  'dds_read.c',
  'layout.c',
  'pkm.c',
  'reader.c',
  'writer.c',
)
