program horse;
type step=record x,y:longint end;
const d:array[0..3] of step=((x:1;y:2),(x:2;y:1),(x:2;y:-1),(x:1;y:-2));
var w,h:longint;
    dead:array[1..30,1..30] of boolean;
function reach(x,y:longint):boolean;
var i:longint;
begin
  reach:=false;
  if (x>w) or (y<1) or (y>h) then exit;
  if dead[x,y] then exit;
  if (x=w) and (y=h) then
  begin
    write('[',x,',',y,']');
    exit(true);
  end;
  for i:=0 to 3 do
    if reach(x+d[i].x,y+d[i].y) then
    begin
      write(' <- [',x,',',y,']');
      exit(true);
    end;
  dead[x,y]:=true;
end;
begin
  read(w,h);
  if reach(1,1) then writeln
  else writeln('no path from (1,1) to (',w,',',h,')');
end.
