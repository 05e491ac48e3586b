{ 示例作业：回溯时没有退回原来的位置。 }
program horse;
const dx:array[1..4] of integer=(1,2,2,1);
      dy:array[1..4] of integer=(-2,-1,1,2);
var n,m,x,y:integer;
    px,py:array[1..100] of integer;
procedure print(k:integer);
var i:integer;
begin
  write('(1,1)');
  for i:=1 to k do write('->(',px[i],',',py[i],')');
  writeln;
end;
procedure search(k:integer);
var i:integer;
begin
  for i:=1 to 4 do
    if (x+dx[i]<=n) and (y+dy[i]>0) and (y+dy[i]<=m) then
    begin
      x:=x+dx[i]; y:=y+dy[i];
      px[k]:=x; py[k]:=y;
      if (x=n) and (y=m) then begin print(k); halt; end
      else search(k+1);
    end;
end;
begin
  readln(n,m);
  x:=1; y:=1;
  search(1);
  writeln('NO');
end.
