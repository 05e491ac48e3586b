program tongji;
const dx:array[1..4] of integer=(1,2,2,1);
      dy:array[1..4] of integer=(-2,-1,1,2);
var n,m,x,y:integer;
    total:longint;
procedure search;
var i:integer;
begin
  if (x=n) and (y=m) then
  begin
    inc(total);
    exit;
  end;
  for i:=1 to 4 do
  begin
    x:=x+dx[i];
    y:=y+dy[i];
    if (x<=n) and (y>=1) and (y<=m) then search;
    x:=x-dx[i];
    y:=y-dy[i];
  end;
end;
begin
  readln(n,m);
  x:=1; y:=1;
  total:=0;
  search;
  writeln('total=',total);
end.
