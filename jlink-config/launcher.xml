<?xml version="1.0" encoding="UTF-8"?>
<!-- Adds the launcher and its class archive to the jars. pom.xml calls this, and gives it its properties. -->
<project name="pintail">
  <dirname property="config" file="${ant.file.pintail}"/>
  <condition property="on.windows">
    <os family="windows"/>
  </condition>

  <target name="launcher" depends="train, archive-classes, archive-classes-on-windows"/>

  <!-- One run lists the classes that most runs load. -->
  <target name="train">
    <copy todir="${dist}/bin">
      <fileset dir="${config}/bin"/>
    </copy>
    <copy file="${config}/jvm.options" todir="${dist}/lib"/>
    <copy file="${config}/../LICENSE" todir="${dist}/lib"/>
    <chmod file="${dist}/bin/pintail" perm="755"/>
    <property name="training" location="${project.build.directory}/training"/>
    <copy todir="${training}">
      <fileset dir="${config}/training"/>
    </copy>
    <!-- A large file takes other ways than a small one. -->
    <loadfile property="training.rows" srcFile="${training}/orders.csv" encoding="UTF-8">
      <filterchain>
        <headfilter lines="-1" skip="1"/>
        <tokenfilter>
          <filetokenizer/>
          <replaceregex pattern="(?s).+" replace="\0\0\0\0\0\0\0\0\0\0"/>
          <replaceregex pattern="(?s).+" replace="\0\0\0\0\0\0\0\0\0\0"/>
          <replaceregex pattern="(?s).+" replace="\0\0\0\0\0\0\0\0\0\0"/>
          <replaceregex pattern="(?s).+" replace="\0\0\0\0\0\0\0\0\0\0"/>
          <replaceregex pattern="(?s).+" replace="\0\0\0\0\0\0"/>
        </tokenfilter>
      </filterchain>
    </loadfile>
    <concat destfile="${training}/large.csv" outputencoding="UTF-8" encoding="UTF-8">
      <fileset file="${training}/orders.csv"/>
      <string value="${training.rows}"/>
    </concat>
    <java jar="${dist}/lib/pintail.jar" fork="true" failonerror="true" logError="false" output="${training}/log.txt">
      <jvmarg value="@${dist}/lib/jvm.options"/>
      <jvmarg value="-XX:DumpLoadedClassList=${dist}/lib/run.classes"/>
      <arg value="run"/>
      <arg file="${training}/training.pintail"/>
      <arg value="--param"/>
      <arg value="out=${training}/out"/>
    </java>
    <!-- Our own all go in, whichever steps a run has. -->
    <pathconvert property="own.classes" pathsep="${line.separator}" dirsep="/">
      <zipfileset src="${dist}/lib/pintail.jar" includes="**/*.class" excludes="dev/pintail/ui/**"/>
      <regexpmapper from="(dev/pintail/[^:]*)\.class$" to="\1"/>
    </pathconvert>
    <echo file="${dist}/lib/run.classes" append="true">${own.classes}${line.separator}</echo>
  </target>

  <target name="archive-classes" unless="on.windows">
    <exec executable="${dist}/bin/pintail" failonerror="true" output="${training}/archive.txt">
      <env key="JAVA_HOME" value="${java.home}"/>
      <arg value="--archive-classes"/>
    </exec>
  </target>

  <target name="archive-classes-on-windows" if="on.windows">
    <exec executable="${java.home}/bin/java" failonerror="true" output="${training}/archive.txt">
      <arg value="@${dist}/lib/jvm.options"/>
      <arg value="-Xshare:dump"/>
      <arg value="-XX:SharedClassListFile=${dist}/lib/run.classes"/>
      <arg value="-XX:SharedArchiveFile=${dist}/lib/run.jsa"/>
      <arg value="-cp"/>
      <arg file="${dist}/lib/pintail.jar"/>
    </exec>
  </target>
</project>
