executable('mipsmith-library-timing', 'timing.c', dependencies: [core_dep, library_dep])

test_programs += [
  {'name': 'library', 'sources': files('library.c'), 'deps': library_dep, 'suite': 'install'},
  {'name': 'locale', 'sources': files('locale.c'), 'suite': 'install'},
]

test('translations', find_program('translations.sh'), suite: 'install')

installed_targets = [cli, library, references, translations[0]]
if get_option('gui')
  installed_targets += [window_program, thumbnailer, desktop_file, metainfo_file]
  test_programs += [
    {'name': 'thumbnailer', 'sources': files('thumbnailer.c'), 'depends': thumbnailer, 'suite': 'install'},
  ]
endif
test('installed', find_program('installed.py'),
  args: [' '.join(cc.cmd_array()), ' '.join(meson.get_compiler('cpp').cmd_array())],
  depends: [installed_targets, sample],
  env: test_env,
  protocol: 'tap',
  suite: 'install',
  timeout: 900,
)
