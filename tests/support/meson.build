support_dep = declare_dependency(
  link_with: static_library('test-support', 'cli.c', 'files.c', 'made.c', 'mesa.c', 'support.c',
    dependencies: [core_dep, dependency('egl')]),
  dependencies: [core_dep, dependency('egl')],
)
faults_dep = declare_dependency(sources: files('faults.c', 'hazards.c'))
