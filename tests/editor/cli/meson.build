foreach name, file : {'cli': 'test_cli.py', 'cli-particles': 'test_particles.py', 'cli-import': 'test_import.py'}
  test(name, python, args: [tap, files(file)], suite: 'windowless', protocol: 'tap', env: test_environment,
    depends: [stock_data, gesso_cli], timeout: 600)
endforeach
