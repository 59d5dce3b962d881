<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/gesso/Gesso/app">
    <file>dock.ui</file>
    <file>style.css</file>
    <file>window.ui</file>
  </gresource>
  <gresource prefix="/org/gesso/Gesso/app/icons/scalable/apps">
    <file>org.gesso.Gesso.svg</file>
    <file>org.gesso.Gesso-symbolic.svg</file>
  </gresource>
</gresources>
