play_particles = executable('play-particles', 'particles.c',
  c_args: strict,
  implicit_include_directories: false,
  dependencies: embedding)
install_data('particles.c', install_dir: shipped_folder / 'examples/embedding')
