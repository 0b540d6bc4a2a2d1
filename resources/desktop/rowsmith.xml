<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-rowsmith-project">
    <comment>Rowsmith project</comment>
    <sub-class-of type="application/json"/>
    <icon name="rowsmith"/>
    <glob pattern="*.rowsmith"/>
  </mime-type>
</mime-info>
