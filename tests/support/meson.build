# Where the compiler fuses a product and a difference, as on Arm64, equal samples would seem to differ.
unfused = declare_dependency(compile_args: '-ffp-contract=off')
support_deps = [core_dep, unfused, windows ? cc.find_library('opengl32') : dependency('egl')]
support_dep = declare_dependency(
  link_with: static_library('test-support',
    'cli.c', 'files.c', 'made.c', 'mesa.c', 'support.c', windows ? 'wine.c' : 'unix.c',
    dependencies: support_deps,
  ),
  dependencies: support_deps,
)
faults_dep = declare_dependency(sources: files('faults.c', 'hazards.c'))
