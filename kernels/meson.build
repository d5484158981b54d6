kernel_programs = files('plain/convert.c', 'plain/lane_check.c', 'plain/packed.c')
subdir('astc')
subdir('bc')
subdir('bptc')
subdir('channel')
subdir('etc')
subdir('etc1s')
subdir('hdr')
subdir('measure')
subdir('prepare')
subdir('rdo')
subdir('uastc')
subdir('sky')
subdir('video')

isa_flags = {
  # On x86 only processors without FMA run it, and unrolling it would take over half of the build's time.
  'portable': host_machine.cpu_family() == 'x86_64' ? ['-DLANES_ROLLED'] : [],
  'avx2': ['-DLANES_AVX2', '-mavx2', '-mfma', '-mbmi2'],
  'avx512': [
    '-DLANES_AVX512', '-mfma', '-mbmi2', '-mavx512f', '-mavx512bw', '-mavx512dq', '-mavx512vl',
    '-mavx512vbmi', '-mavx512vnni', '-mprefer-vector-width=512',
  ],
  'neon': ['-DLANES_NEON'],
  'dotprod': ['-DLANES_NEON', '-DLANES_DOTPROD', '-march=armv8.2-a+dotprod'],
}
usual_isas = {'x86_64': ['portable', 'avx2', 'avx512'], 'aarch64': ['neon', 'dotprod']}
isas = get_option('isas')
if isas.length() == 0
  isas = usual_isas.get(host_machine.cpu_family(), ['portable'])
endif

# Equal bytes on every device depend on the first flag.
kernel_flags = ['-ffp-contract=off', '-fno-strict-aliasing', '-fno-math-errno', '-fno-stack-protector']
kernel_flags += ['-Wno-pass-failed', '-Wno-psabi']
# Without a frame pointer, clang cannot align the stack for the vectors that it spills.
kernel_flags += '-fno-omit-frame-pointer'
if get_option('b_sanitize') != 'none'
  # Instrumenting unrolled code takes minutes a file. ThreadSanitizer does not follow wide vectors.
  kernel_flags += ['-DLANES_SANITIZED', '-DLANES_ROLLED', '-fno-sanitize=thread']
endif
if get_option('fuzz')
  kernel_flags += '-fno-sanitize=fuzzer-no-link'
endif

# GCC takes over five minutes for one ETC kernel, so clang compiles them whatever compiles the rest.
if cc.get_id() != 'clang'
  clang = find_program('clang', required: false)
  if not clang.found() or meson.is_cross_build()
    error('The kernels need clang. Install it (on Debian and Ubuntu: apt install clang); to cross-compile, make it the C compiler.')
  endif
endif

kernel_libraries = []
foreach isa : isas
  flags = kernel_flags + isa_flags[isa] + ['-DLANES_ISA=' + isa]
  sources = kernel_programs
  if cc.get_id() != 'clang'
    sources = []
    foreach program : kernel_programs
      name = '-'.join(isa, sources.length().to_string(), '@BASENAME@')
      sources += custom_target(input: program, output: name + '.o', depfile: name + '.d', command: [
        clang, '-std=c11', '-O3', '-fPIC', '-fvisibility=hidden', flags, '-I', meson.project_source_root(),
        '-MD', '-MF', '@DEPFILE@', '-c', '@INPUT@', '-o', '@OUTPUT@',
      ])
    endforeach
  endif
  kernel_libraries += static_library('kernels-' + isa, sources,
    c_args: flags,
    include_directories: root,
    gnu_symbol_visibility: 'hidden',
  )
endforeach

kernel_table = custom_target('kernel-table',
  input: kernel_programs,
  output: 'table.c',
  depfile: 'table.d',
  command: [
    find_program('../build-aux/embed_kernels.py'),
    meson.project_source_root(), '@OUTPUT@', '@DEPFILE@', ','.join(isas), '@INPUT@',
  ],
)
