{ 示例作业：少了一个分号。 }
program t1;
const u:array[1..4] of longint=(1,2,2,1);
      v:array[1..4] of longint=(2,1,-1,-2);
var n,m:longint;
    r,c:array[1..50] of longint;
procedure dfs(x,y,k:longint);
var i:longint;
begin
  r[k]:=x;
  c[k]:=y
  if (x=n) and (y=m) then
    begin
      for i:=1 to k-1 do write('(',r[i],',',c[i],')->');
      writeln('(',x,',',y,')');
      halt;
    end;
  for i:=1 to 4 do
    if (x+u[i]<=n) and (y+v[i]>=1) and (y+v[i]<=m) then
      dfs(x+u[i],y+v[i],k+1);
end;
begin
  readln(n,m);
  dfs(1,1,1);
  writeln('NO');
end.
