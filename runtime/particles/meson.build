subdir('modules')

particles_needs = [formats, xml]

# A fused multiply-add rounds differently, so with it particles would depend on the processor.
particles_args = strict + ['-ffp-contract=off', '-fno-math-errno']

kernel_sources = module_sources + files(
  'kernels/birth.c',
  'kernels/events.c',
  'kernels/look.c',
  'kernels/move.c',
  'kernels/pack.c',
  'kernels/sample.c',
  'kernels/sift.c',
  'kernels/span.c',
  'kernels/values.c',
)
kernel_builds = {'portable': []}
if host_machine.cpu_family() == 'x86_64'
  kernel_builds += {'avx2': ['-DGESSO_WITH_AVX2', '-mavx2', '-mf16c']}
  particles_args += '-DGESSO_HAS_AVX2_KERNELS'
endif

kernel_objects = []
foreach build, args : kernel_builds
  kernel_objects += static_library('gesso-kernels-' + build, kernel_sources,
    c_args: particles_args + args,
    override_options: ['optimization=2'], # Unoptimised, they are too slow to work with.
    implicit_include_directories: false,
    dependencies: base).extract_all_objects(recursive: false)
endforeach

particles_library = static_library('gesso-particles',
  files(
    'blocks.c',
    'catalogue.c',
    'crew.c',
    'draw.c',
    'emission.c',
    'frame.c',
    'loading/arrangement.c',
    'loading/complaints.c',
    'loading/emitter.c',
    'loading/forecast.c',
    'loading/links.c',
    'loading/root.c',
    'loading/settings.c',
    'radix-sort.c',
    'rehearsal.c',
    'ribbons.c',
    'setting.c',
    'simulation.c',
    'solids.c',
    'sorting.c',
    'step.c',
    'strands.c',
    'strips.c',
    'survey.c',
    'system.c',
    'transform.c',
  ),
  objects: kernel_objects,
  c_args: particles_args,
  implicit_include_directories: false,
  dependencies: particles_needs)
particles = declare_dependency(link_with: particles_library, dependencies: particles_needs)
