test('cli', python, args: [tap, files('test_cli.py')], suite: 'windowless', protocol: 'tap', env: test_environment,
  depends: [stock_data, gesso_cli], timeout: 600)
