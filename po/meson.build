i18n = import('i18n')
translations = i18n.gettext(meson.project_name(),
  preset: 'glib',
  args: ['--copyright-holder=The Mipsmith authors', '--add-location=file'],
)
