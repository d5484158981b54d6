subdir('packaged')
bench = executable('mipsmith-bench', 'bench.c', 'peers.c', dependencies: [core_dep, dependency('dl')])
libpng_alone = executable('libpng-alone', 'libpng_alone.c', dependencies: dependency('libpng'))
bc1_moves = executable('bc1-moves', 'bc1_moves.c',
  c_args: kernel_flags + isa_flags['avx2' in isas ? 'avx2' : 'portable'],
  dependencies: core_dep,
  build_by_default: false,
)
alias_target('benchmarks', bench, cli, libpng_alone, packaged_peers)
