subdir('packaged')
bench = executable('mipsmith-bench', 'bench.c', 'peers.c', dependencies: [core_dep, dependency('dl')])
libpng_alone = executable('libpng-alone', 'libpng_alone.c', dependencies: dependency('libpng'))
alias_target('benchmarks', bench, cli, libpng_alone, packaged_peers)
