executable('mipsmith-bench', 'bench.c', 'peers.c', dependencies: [core_dep, dependency('dl')])
