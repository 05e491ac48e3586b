{ 示例作业：死循环。 }
program p2;
const dx:array[1..4] of integer=(1,2,2,1);
      dy:array[1..4] of integer=(2,1,-1,-2);
var n,m:integer;
    a,b:array[1..40] of integer;
procedure try(k:integer);
var i,j:integer;
begin
  if (a[k]=n) and (b[k]=m) then
    begin
      for j:=1 to k-1 do write('(',a[j],',',b[j],')->');
      writeln('(',n,',',m,')');
      halt;
    end;
  i:=1;
  while i<=4 do
    begin
      if (a[k]+dx[i]<=n) and (b[k]+dy[i]>0) and (b[k]+dy[i]<=m) then
        begin
          a[k+1]:=a[k]+dx[i];
          b[k+1]:=b[k]+dy[i];
          try(k+1);
          i:=i+1;
        end;
    end;
end;
begin
  readln(n,m);
  a[1]:=1; b[1]:=1;
  try(1);
  writeln('NO');
end.
