<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>app.goshawk.Goshawk</id>
  <metadata_license>CC0-1.0</metadata_license>
  <name>Goshawk</name>
  <summary>Track and annotate objects in recorded video</summary>
  <description>
    <p>
      Draw a box and Goshawk follows it through the video, on an NVIDIA GPU or on the CPU. Correct it, and the frames on
      both sides follow. Measure speeds and distances, compare with ground truth, and export trajectories and datasets.
    </p>
  </description>
  <launchable type="desktop-id">goshawk.desktop</launchable>
  <provides>
    <binary>goshawk</binary>
    <mediatype>application/x-goshawk</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
