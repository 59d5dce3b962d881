cli_tests = {
  'cli': 'test_cli.py',
  'cli-actors': 'test_actors.py',
  'cli-bindings': 'test_bindings.py',
  'cli-diff': 'test_diff.py',
  'cli-build': 'test_build.py',
  'cli-fit': 'test_fit.py',
  'cli-import': 'test_import.py',
  'cli-level-pictures': 'test_level_pictures.py',
  'cli-levels': 'test_levels.py',
  'cli-model-shading': 'test_model_shading.py',
  'cli-models': 'test_models.py',
  'cli-navigation': 'test_navigation.py',
  'cli-particles': 'test_particles.py',
  'cli-play': 'test_play.py',
  'cli-post': 'test_post.py',
  'cli-projects': 'test_projects.py',
  'cli-switches': 'test_switches.py',
  'cli-terrain-files': 'test_terrain_files.py',
  'cli-terrain-builds': 'test_terrain_builds.py',
  'cli-text': 'test_text.py',
  'cli-textures': 'test_textures.py',
}
foreach name, file : cli_tests
  test(name, python, args: [tap, files(file)], suite: 'windowless', protocol: 'tap', env: test_environment,
    depends: [stock_data, gesso_cli, gesso_player], timeout: 600)
endforeach
