foreach name : ['antialiasing', 'bloom', 'colour-grade', 'depth-of-field', 'distortion', 'fog', 'frost', 'infected',
                'injured', 'motion-blur', 'tone-map']
  stock_data += fs.copyfile(name + '.fx', install: true, install_dir: shipped_folder / 'data/effects/post')
endforeach
