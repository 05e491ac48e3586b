{ 示例作业：同一个学生交的另一道题，评 horse 时不会用到。 }
var a,b:longint;
begin
  readln(a,b);
  writeln(a+b);
end.
