<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-mipwright">
    <comment>mipwright project</comment>
    <sub-class-of type="application/json"/>
    <icon name="mipwright"/>
    <glob pattern="*.mipwright"/>
  </mime-type>
</mime-info>
