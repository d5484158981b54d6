gui_deps = [ui_dep, support_dep, dependency('gtk4-x11'), dependency('x11')]
harness = static_library('gui-harness', 'harness.c', 'input.c', 'inspecting.c', batch_common, dependencies: gui_deps)
drag_source = executable('drag-source', 'drag_source.c', dependencies: dependency('gtk4'))

executable('measure-window', 'measure.c', link_with: harness, dependencies: gui_deps)

test_programs += [{'name': 'window-model', 'sources': files('model.c'), 'deps': ui_dep}]

no_gl = dependency('gtk4').version().version_compare('>= 4.16') ? ['GDK_DISABLE=gl'] : ['GDK_DEBUG=gl-disable']

# Each program runs once for each of its settings, which are environment variables. The later runs are in
# the suite 'gui-again', which the sanitizers leave out.
gui_tests = {
  'batch': [[]],
  'examining': [[]],
  'files': [[]],
  'heatmaps': [[]],
  'random': [[]],
  'materials': [[], no_gl],
  'rendering': [[], ['GDK_DEBUG=gl-gles']],
  'samples': [[]],
  'shipping': [[]],
  'working': [[]],
  'viewing': [['GSK_RENDERER=gl'], ['GDK_SCALE=2'], ['GDK_DEBUG=gl-gles'], no_gl],
}

foreach name, settings : gui_tests
  program = executable('test-gui-' + name, name + '.c', link_with: harness, dependencies: gui_deps)
  foreach variables : settings
    again = variables == settings[0] ? [] : ['gui-again']
    env = environment(variables)
    # LLVM, inside drivers, swaps a thread's signal stack, which AddressSanitizer would then free.
    env.append('ASAN_OPTIONS', 'use_sigaltstack=0')
    env.set('LC_ALL', 'C.UTF-8')
    env.set('XDG_CACHE_HOME', meson.current_build_dir() / 'cache')
    env.set('MIPSMITH_BUILD_DIR', meson.project_build_root())
    env.set('GSETTINGS_SCHEMA_DIR', meson.project_build_root() / 'data')
    test(' '.join(['gui-' + name] + variables), program,
      env: env,
      depends: [schemas, drag_source, window_program, cli],
      protocol: 'tap',
      suite: name == 'samples' ? ['samples'] : ['gui'] + again,
      timeout: 900,
    )
  endforeach
endforeach
