# Not a test of its own: compiling every kernel takes a real driver minutes. .ci/run gives it to Oclgrind
# and to Intel's runtime.
executable('every-kernel', 'every_kernel.c', dependencies: support_dep)

test('layers', find_program('layers.py'), args: meson.project_source_root(), protocol: 'tap', suite: 'unit')
