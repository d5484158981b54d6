datadir = get_option('datadir')

# These come from the tool's own --help, so they cannot fall behind it.
references = custom_target('command-references',
  input: 'mipsmith-cli.1.in',
  output: ['mipsmith-cli.1', 'mipsmith-cli', '_mipsmith-cli', 'mipsmith-cli.fish'],
  command: [find_program('references.py'), cli, '@INPUT@', '@OUTPUT@'],
  depend_files: ['commands.py', 'completions.py'],
  install: true,
  install_dir: [
    get_option('mandir') / 'man1',
    datadir / 'bash-completion/completions',
    datadir / (get_option('prefix') == '/usr' ? 'zsh/vendor-completions' : 'zsh/site-functions'),
    datadir / 'fish/vendor_completions.d',
  ],
)

if not get_option('gui')
  subdir_done()
endif

texture_types = ['image/astc', 'image/ktx', 'image/ktx2', 'image/vnd.ms-dds', 'image/x-dds', 'image/x-pkm']
picture_types = [
  'image/bmp', 'image/jpeg', 'image/png', 'image/tiff', 'image/vnd.adobe.photoshop', 'image/vnd.radiance',
  'image/webp', 'image/x-exr', 'image/x-portable-anymap', 'image/x-portable-graymap',
  'image/x-portable-pixmap', 'image/x-tga',
]
desktop_values = {
  'APP_ID': app_id,
  'TEXTURE_TYPES': ';'.join(texture_types),
  'PICTURE_TYPES': ';'.join(picture_types),
  'THUMBNAILER': get_option('prefix') / get_option('libexecdir') / thumbnailer.name(),
}

desktop_file = i18n.merge_file(
  input: configure_file(input: app_id + '.desktop.in', output: '@PLAINNAME@', configuration: desktop_values),
  output: app_id + '.desktop',
  type: 'desktop',
  po_dir: '../../po',
  install: true,
  install_dir: datadir / 'applications',
)
metainfo_file = i18n.merge_file(
  input: app_id + '.metainfo.xml.in',
  output: app_id + '.metainfo.xml',
  po_dir: '../../po',
  install: true,
  install_dir: datadir / 'metainfo',
)
configure_file(
  input: 'mipsmith.thumbnailer.in',
  output: '@BASENAME@',
  configuration: desktop_values,
  install_dir: datadir / 'thumbnailers',
)
install_data(app_id + '.xml', install_dir: datadir / 'mime/packages')
install_man('mipsmith.1')
import('gnome').post_install(gtk_update_icon_cache: true, update_desktop_database: true, update_mime_database: true)
