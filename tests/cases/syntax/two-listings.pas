方法一
writeln(1);
方法二
writeln(2);
再看方法一
writeln( 1 );
