program tiaoma;
const dx:array[1..4] of integer=(2,1,1,2);
      dy:array[1..4] of integer=(1,2,-2,-1);
var n,m:integer;
    ok:boolean;
    a:array[0..20,1..2] of integer;
procedure show(k:integer);
var j:integer;
begin
  writeln('从(1,1)到(',n,',',m,')的路径：');
  for j:=0 to k do
    writeln('第',j,'步：（',a[j,1],'，',a[j,2],'）');
  writeln('共',k,'步');
end;
procedure go(k:integer);
var i,x,y:integer;
begin
  for i:=1 to 4 do
  begin
    x:=a[k-1,1]+dx[i];
    y:=a[k-1,2]+dy[i];
    if ok or (x>n) or (y<1) or (y>m) then continue;
    a[k,1]:=x;
    a[k,2]:=y;
    if (x=n) and (y=m) then
    begin
      ok:=true;
      show(k);
    end
    else go(k+1);
  end;
end;
begin
  write('请输入 n,m (2..20，例如 9 5)：');
  readln(n,m);
  writeln('n=',n,' m=',m);
  a[0,1]:=1; a[0,2]:=1;
  ok:=false;
  go(1);
  if not ok then writeln('从(1,1)无法到达(',n,',',m,')');
  readln;
end.
