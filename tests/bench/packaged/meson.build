packaged_peers = [
  shared_module('stb', 'stb.c',
    c_args: cc.get_supported_arguments('-march=native', '-Wno-unused-function'),
    include_directories: root,
    build_by_default: false,
  ),
]
squish = meson.get_compiler('cpp').find_library('squish', has_headers: 'squish.h', required: false)
if squish.found()
  packaged_peers += shared_module('squish', 'squish.cpp',
    dependencies: squish,
    include_directories: root,
    build_by_default: false,
  )
endif
