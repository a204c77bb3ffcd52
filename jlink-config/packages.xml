<?xml version="1.0" encoding="UTF-8"?>
<!-- Makes the packages from target/dist. pom.xml's profile 'packages' calls this, and gives it its properties. -->
<project name="packages">
  <dirname property="config" file="${ant.file.packages}"/>
  <property name="out" location="${project.build.directory}/packages"/>
  <property name="image" location="${out}/pintail"/>
  <property name="archive" location="${out}/pintail-${project.version}-${duckdb.platform}"/>
  <property file="${config}/platforms.properties" prefix="all"/>
  <macrodef name="platform-property">
    <attribute name="name"/>
    <attribute name="platform" default="${duckdb.platform}"/>
    <sequential>
      <property name="@{name}" value="${all.@{platform}.@{name}}"/>
    </sequential>
  </macrodef>
  <platform-property name="system"/>
  <platform-property name="graal"/>
  <platform-property name="jna"/>
  <platform-property name="zstd"/>
  <platform-property name="sqlite"/>
  <condition property="on.windows">
    <equals arg1="${system}" arg2="windows"/>
  </condition>

  <!-- Reads a file's lines, but for its comments, as one text. -->
  <macrodef name="lines">
    <attribute name="file"/>
    <attribute name="property"/>
    <attribute name="separator"/>
    <sequential>
      <pathconvert property="@{property}" pathsep="@{separator}">
        <restrict>
          <tokens>
            <file file="${config}/@{file}"/>
            <linetokenizer/>
          </tokens>
          <name regex="^[^#]" xmlns="antlib:org.apache.tools.ant.types.resources.selectors"/>
        </restrict>
      </pathconvert>
    </sequential>
  </macrodef>

  <!-- Copies a jar without the native libraries of other platforms. -->
  <macrodef name="trim">
    <attribute name="jar"/>
    <attribute name="natives"/>
    <attribute name="own"/>
    <sequential>
      <local name="name"/>
      <pathconvert property="name">
        <fileset dir="${dist}/lib" includes="@{jar}-*.jar" excludes="jna-platform-*"/>
        <flattenmapper/>
      </pathconvert>
      <delete file="${image}/lib/${name}"/>
      <zip destfile="${image}/lib/${name}">
        <zipfileset src="${dist}/lib/${name}" excludes="@{natives}"/>
        <zipfileset src="${dist}/lib/${name}" includes="**/@{own}/**"/>
      </zip>
    </sequential>
  </macrodef>

  <target name="all" depends="archive, installer"/>

  <target name="image">
    <delete dir="${out}"/>
    <lines file="modules.txt" property="modules" separator=","/>
    <exec executable="${java.home}/bin/jlink" failonerror="true">
      <arg line="--add-modules ${modules} --strip-java-debug-attributes --no-header-files --no-man-pages --output"/>
      <arg file="${image}/runtime"/>
    </exec>
    <!-- The JDK's own classes. The launcher archives Pintail's with them, in the place where it is installed. -->
    <exec executable="${image}/runtime/bin/java" failonerror="true" outputproperty="dumped">
      <arg value="-Xshare:dump"/>
    </exec>
    <copy todir="${image}">
      <fileset dir="${dist}" includes="bin/*, lib/*.jar, lib/libduckdb*, lib/jvm.options, lib/run.classes"/>
      <fileset dir="${dist}" includes="lib/LICENSE, lib/THIRD-PARTY.txt, lib/licenses/**"/>
      <fileset file="${config}/../LICENSE"/>
    </copy>
    <chmod file="${image}/bin/pintail" perm="755"/>
    <property name="graal.natives" value="META-INF/resources/**/darwin/**, META-INF/resources/**/linux/**, META-INF/resources/**/windows/**"/>
    <trim jar="sqlite-jdbc" natives="org/sqlite/native/**" own="${sqlite}"/>
    <trim jar="jna" natives="**/*jnidispatch.*" own="${jna}"/>
    <trim jar="zstd-jni" natives="**/libzstd-jni-*" own="${zstd}"/>
    <trim jar="truffle-api" natives="${graal.natives}" own="${graal}"/>
    <trim jar="truffle-nfi-libffi" natives="${graal.natives}" own="${graal}"/>
    <trim jar="python-resources" natives="${graal.natives}" own="${graal}"/>
  </target>

  <target name="archive" depends="image, tar, zip"/>

  <target name="tar" unless="on.windows">
    <property name="programs" value="bin/pintail, runtime/bin/*, runtime/lib/jspawnhelper, runtime/lib/jexec"/>
    <tar destfile="${archive}.tar.gz" compression="gzip" longfile="posix">
      <tarfileset dir="${image}" prefix="pintail" includes="${programs}" filemode="755"/>
      <tarfileset dir="${image}" prefix="pintail" excludes="${programs}, bin/*.bat"/>
    </tar>
  </target>

  <target name="zip" if="on.windows">
    <zip destfile="${archive}.zip">
      <zipfileset dir="${image}" prefix="pintail"/>
    </zip>
  </target>

  <target name="installer" depends="image">
    <property name="app" location="${out}/app"/>
    <copy todir="${app}">
      <fileset dir="${image}/lib"/>
      <fileset dir="${image}/bin"/>
    </copy>
    <chmod file="${app}/pintail" perm="755"/>
    <lines file="jvm.options" property="options" separator=" "/>
    <loadresource property="release">
      <string value="${project.version}"/>
      <filterchain>
        <replaceregex pattern="-.*" replace=""/>
      </filterchain>
    </loadresource>
    <exec executable="${java.home}/bin/jpackage" dir="${config}/.." failonerror="true">
      <!-- The jars are packed already, so the slower xz would gain little. -->
      <env key="DPKG_DEB_COMPRESSOR_TYPE" value="gzip"/>
      <env key="DPKG_DEB_COMPRESSOR_LEVEL" value="6"/>
      <arg value="--app-version"/>
      <arg value="${release}"/>
      <arg value="@jlink-config/jpackage/common.options"/>
      <arg value="@jlink-config/jpackage/${system}.options"/>
      <arg value="--java-options"/>
      <arg value="${options}"/>
      <arg value="--input"/>
      <arg file="${app}"/>
      <arg value="--runtime-image"/>
      <arg file="${image}/runtime"/>
      <arg value="--dest"/>
      <arg file="${out}"/>
    </exec>
    <delete dir="${app}"/>
  </target>
</project>
