core_sources += files(
  'digest.c',
  'error.c',
  'file.c',
  'folder.c',
  'input.c',
  'journal.c',
  'notice.c',
  'opencl.c',
  'output.c',
  'path.c',
  'pool.c',
  'processor.c',
  'system.c',
  'text.c',
  'timeline.c',
)
if windows
  core_sources += files(
    'windows/files.c',
    'windows/memory.c',
    'windows/paths.c',
    'windows/process.c',
    'windows/sharing.c',
    'windows/streams.c',
  )
else
  core_sources += files('unix/files.c', 'unix/memory.c', 'unix/paths.c', 'unix/process.c')
  core_deps += [dependency('gio-unix-2.0'), dependency('dl')]
endif
