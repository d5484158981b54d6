icon_pictures = []
foreach side : ['16', '32', '48', '256']
  icon_pictures += custom_target(
    input: '../icons' / app_id + '.svg',
    output: 'icon-' + side + '.png',
    command: [find_program('rsvg-convert'), '-w', side, '-h', side, '-o', '@OUTPUT@', '@INPUT@'],
  )
endforeach
icon = custom_target(
  input: icon_pictures,
  output: 'mipsmith.ico',
  command: [find_program('icotool'), '--create', '-o', '@OUTPUT@', '@INPUT@'],
)
program_resources = import('windows').compile_resources(
  configure_file(
    input: 'program.rc.in',
    output: '@BASENAME@',
    configuration: {'VERSION': meson.project_version(), 'NUMBERS': meson.project_version().replace('.', ',')},
  ),
  depends: icon,
  depend_files: 'program.manifest',
  include_directories: include_directories('.'),
)
