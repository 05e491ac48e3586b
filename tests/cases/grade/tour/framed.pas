program bianli;
const dx:array[1..8] of integer=(-2,-2,-1,-1,1,1,2,2);
      dy:array[1..8] of integer=(-1,1,-2,2,-2,2,-1,1);
var n,m,sx,sy,i,j:integer;
    done:boolean;
    b:array[1..9,1..9] of integer;
function inside(x,y:integer):boolean;
begin
  inside:=(x>=1) and (x<=n) and (y>=1) and (y<=m);
end;
procedure jump(x,y,k:integer);
var d:integer;
begin
  b[x,y]:=k;
  if k=n*m then done:=true;
  d:=0;
  while (d<8) and not done do
  begin
    inc(d);
    if inside(x+dx[d],y+dy[d]) then
      if b[x+dx[d],y+dy[d]]=0 then
        jump(x+dx[d],y+dy[d],k+1);
  end;
  if not done then
    b[x,y]:=0;
end;
begin
  write('n m x y: ');
  readln(n,m,sx,sy);
  jump(sx,sy,1);
  if not done then
  begin
    writeln('No tour of the ',n,'*',m,' board starts at (',sx,',',sy,').');
    halt;
  end;
  writeln('A tour from (',sx,',',sy,'):');
  for i:=1 to n do
  begin
    for j:=1 to m do write('+----');
    writeln('+');
    for j:=1 to m do write('|',b[i,j]:3,' ');
    writeln('|');
  end;
end.
